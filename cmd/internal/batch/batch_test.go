package batch

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
)

func runRows(t *testing.T, rows string) string {
	var out strings.Builder
	if _, err := Run(t.Context(), strings.NewReader(rows), &out, Defaults{}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestRows(t *testing.T) {
	for row, expected := range map[string]string{
		`{"op":"next","disks":2}`:                                          `{"next":[{"disk":1,"from":"A","to":"B","position":[[2],[1],[]],"remaining":"2"},{"disk":1,"from":"A","to":"C","position":[[2],[],[1]],"remaining":"3"}]}`,
		"{\"id\":[1,\r\"\u2028\u2029\"],\"disks\":1}":                      `{"id":[1,"\u2028\u2029"],"count":"1"}`,
		`{"op":"next","disks":0}`:                                          `{"next":[]}`,
		`{"op":"next","disks":1,"rule":"AB,AC"}`:                           `"remaining":null},{"disk":1,"from":"A","to":"C","position":[[],[],[1]],"remaining":"0"}`,
		`{"disks":3,"text":null}`:                                          `"verdict":"unreadable"`,
		`{"op":"hint","disks":3,"text":null,"k":null,"positions":false}`:   `"remaining":"7"`,
		`{"disks":1,"text":"A B (1|C)","pattern":"({disk}|{to})"}`:         `"verdict":"optimal"`,
		`{"op":"hint","disks":3,"position":"CAA"}`:                         `does not use position`,
		`{"op":"count","disks":3,"k":1}`:                                   `does not use k`,
		`{"op":"solve","disks":3,"text":""}`:                               `does not use text`,
		`{"op":"hint","disks":3,"shortest":"7"}`:                           `"remaining":"7"`,
		`{"disks":1,"text":"A C","trace":true}`:                            `"trace":[{"disk":1,"from":"A","to":"C","line":1,"remaining":"0"}]}`,
		`{"op":"count","disks":1,"trace":true}`:                            `does not use trace`,
		`{"op":"hint","disks":3,"from":{"C":[1],"A":[3,2]}}`:               `"remaining":"6"`,
		`{"op":"locate","disks":3,"position":[2,0,0]}`:                     `"k":"1"`,
		`{"disks":3,"model":"x"}`:                                          `goes in id`,
		`{"op":"move","disks":60,"k":3.602879702e+16}`:                     `as strings`,
		`{"op":"move","disks":60,"k":9007199254740993.0}`:                  `as strings`,
		`{"op":"move","disks":60,"k":9.007199254740992e15}`:                `"disk":54`,
		`{"op":"move","disks":60,"k":36028797018963968}`:                   `"disk":56`,
		`{"op":"position","disks":1,"k":0.0}`:                              `[[1],[],[]]`,
		`{"op":"position","disks":1,"k":1e-999999999}`:                     `not a non-negative integer`,
		`{"op":"move","disks":3,"k":` + strings.Repeat("9", 4e6) + `.0}`:   `as strings`,
		`{"disks":3.0,"from":[[3.0,2.0],[],[1.0]],"to":"3:CCC"}`:           `"count":"6"`,
		"{\"id\":{}\r,\r\"disks\":3}":                                      `{"id":{},"count":"7"}`,
		"{\"disks\":3,\"text\":\"A}\r{C\"}":                                `invalid JSON`,
		`{"op":"move","disks":1,"k":1,"labels":["a\r\nb","x","c\r"]}`:      `"from":"a\r\nb","to":"c\r"`,
		`{"op":"next","disks":1000000,"pegs":26}`:                          `a reply holds at most`,
		`{"op":"hint","disks":14,"rule":"cyclic","from":"ABCABCABCABCAB"}`: `"remaining":"`,
	} {
		actual := runRows(t, row)
		if !strings.Contains(actual, expected) || strings.Count(actual, "\n") != 1 {
			t.Errorf("%.80q returns %.300q, expected %q", row, actual, expected)
		}
	}
}

func TestRowsMayEndInALoneCR(t *testing.T) {
	actual := runRows(t, "{\"disks\":1}\r\r{\"disks\":2} \r{\"disks\":3}")
	if actual != "{\"count\":\"1\"}\n{\"count\":\"3\"}\n{\"count\":\"7\"}\n" {
		t.Errorf("actual %q", actual)
	}
}

// A memoryRecorder records the peak heap size when a large reply is written.
type memoryRecorder struct{ maxHeapBytes uint64 }

func (m *memoryRecorder) Write(reply []byte) (int, error) {
	if len(reply) > largeRowBytes {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		m.maxHeapBytes = max(m.maxHeapBytes, stats.HeapAlloc)
	}
	return len(reply), nil
}

func TestMemoryDoesNotGrowWithTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(32))
	const replySize = 31 << 16
	var out memoryRecorder
	areAllValid, err := Run(t.Context(), strings.NewReader(strings.Repeat(`{"disks":16,"op":"solve"}`+"\n", 40)), &out, Defaults{})
	if !areAllValid || err != nil || out.maxHeapBytes > 12*replySize {
		t.Errorf("%d replies were in memory at once (%v)", out.maxHeapBytes/replySize, err)
	}
}

func TestLargeRowsKeepTheirOrder(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	var rows, expected strings.Builder
	for id := range 200 {
		fmt.Fprintf(&rows, `{"id":%d,"op":"move","k":2,"disks":%d}`+"\n", id, 2+id%3*3000)
		fmt.Fprintf(&expected, `{"id":%d,"move":{"disk":2,"from":"A","to":"C"}}`+"\n", id)
	}
	actual := runRows(t, rows.String())
	if actual != expected.String() {
		t.Errorf("actual %.200q", actual)
	}
}

// failingWriter records its first write, and fails it.
type failingWriter struct{ firstWrite string }

func (w *failingWriter) Write(p []byte) (int, error) {
	w.firstWrite = string(p)
	return 0, io.ErrClosedPipe
}

// The later rows each search for seconds, so the test would time out if they were all answered.
func TestReplyDoesNotWaitForLaterRows(t *testing.T) {
	rows := `{"disks":3}` + "\n"
	for disks := range 400 {
		rows += fmt.Sprintf(`{"disks":%d,"pegs":4,"from":"%s"}`+"\n", 24, strings.Repeat("ABCD", 5)+fmt.Sprintf("%cBCA", 'A'+disks%4))
	}
	var out failingWriter
	_, err := Run(t.Context(), strings.NewReader(rows), &out, Defaults{})
	if out.firstWrite != `{"count":"7"}`+"\n" || !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("the first write was %.200q (%v)", out.firstWrite, err)
	}
}

func TestLongLabelsCannotExceedTheReplyLimit(t *testing.T) {
	b, c := strings.Repeat("b", 500_000), strings.Repeat("c", 500_000)
	for _, diskCount := range []int{7, 8} { // on either side of minJobMoves
		reply := runRows(t, fmt.Sprintf(`{"op":"solve","disks":%d,"labels":["a",%q,%q]}`, diskCount, b, c))
		if !strings.HasPrefix(reply, `{"error":"the solution has`) {
			t.Errorf("%d disks: the reply has %d bytes: %.80s", diskCount, len(reply), reply)
		}
	}
}
