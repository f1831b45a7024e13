package batch

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/big"
	"math/bits"
	"strconv"
	"strings"

	"encoding/json/jsontext"

	"example.com/towers/cmd/internal/message"
	"example.com/towers/cmd/internal/request"
)

// A row is a line of input, merged with the defaults. Numbers and stacks are stored as the text
// that an option would have.
type row struct {
	Defaults
	id          []byte // as JSON, or nil
	k, position string
	text        []byte
	keys        keySet
	hasNullText bool // as from a model that gave no response
}

// A keySet is a bit set of the keys that only some operations accept.
type keySet uint8

const (
	kKey keySet = 1 << iota
	positionKey
	positionsKey
	textKey
	patternKey
	traceKey
)

var keyNames = []string{"k", "position", "positions", "text", "pattern", "trace"}

// String returns the name of the first key.
func (k keySet) String() string { return keyNames[bits.TrailingZeros8(uint8(k))] }

// A decoder reads rows, which are valid until it reads the next.
type decoder struct {
	line bytes.Buffer
	json jsontext.Decoder
	id   jsontext.Value
	text []byte
}

func (d *decoder) decode(line string, r *row) error {
	if line[0] != '{' {
		return fmt.Errorf("%s is not a JSON object", message.Quote(line))
	}
	d.line.Reset()
	d.line.WriteString(line)
	d.json.Reset(&d.line, jsontext.AllowInvalidUTF8(true))
	keyErr, syntaxErr := d.readObject(r)
	switch {
	case errors.Is(syntaxErr, io.ErrUnexpectedEOF):
		return errors.New("invalid JSON: the line ends inside the object")
	case syntaxErr != nil:
		return fmt.Errorf("invalid JSON: %.200s", strings.TrimPrefix(syntaxErr.Error(), "jsontext: "))
	case d.json.InputOffset() < int64(len(line)):
		return errors.New("invalid JSON: text follows the object")
	}
	return keyErr
}

// readObject continues after an invalid key, so that the error reply has the row's id.
func (d *decoder) readObject(r *row) (keyErr, syntaxErr error) {
	_, err := d.json.ReadToken()
	if err != nil {
		return nil, err
	}
	for d.json.PeekKind() != '}' {
		key, err := d.json.ReadValue()
		if err != nil {
			return keyErr, err
		}
		name, _ := jsontext.AppendUnquote(make([]byte, 0, 16), key) // it is a string
		value, err := d.json.ReadValue()
		if err != nil {
			return keyErr, err
		}
		keyErr = cmp.Or(keyErr, d.setField(r, name, value))
	}
	_, err = d.json.ReadToken()
	return keyErr, err
}

func (d *decoder) setField(r *row, key []byte, value jsontext.Value) error {
	switch string(key) {
	case "id":
		d.id = append(d.id[:0], bytes.ToValidUTF8(value, []byte("\ufffd"))...)
		// Some readers end a line at CR, U+2028 or U+2029.
		err := d.id.Compact(jsontext.EscapeForJS(true))
		r.id = d.id
		return err
	case "shortest": // "towers random" adds it
		return nil
	case "text":
		return d.setText(r, value)
	case "positions":
		return r.setFlag(positionsKey, value)
	case "trace":
		if value.Kind() != 'n' {
			r.Trace = value.Kind() == 't'
		}
		return r.setFlag(traceKey, value)
	}
	field, bit := r.findField(key)
	if field == nil {
		return fmt.Errorf("unknown key %s: a row takes op, disks, pegs, from, to, labels, rule, format, %s; data of your own goes in id",
			message.Quote(string(key)), strings.Join(keyNames, ", "))
	}
	if value.Kind() == 'n' { // null counts as omitted
		return nil
	}
	r.keys |= bit
	read := decodeText
	if field == &r.Labels && value.Kind() == '[' {
		read = decodeLabels
	}
	text, err := read(value)
	if err != nil {
		return request.FieldError{Field: string(key), Err: err}
	}
	if text == "" {
		return fmt.Errorf("%s is empty", string(key))
	}
	*field = text
	return nil
}

func (d *decoder) setText(r *row, value jsontext.Value) error {
	switch value.Kind() {
	case 'n':
		r.hasNullText = true
	case '"':
		d.text, _ = jsontext.AppendUnquote(d.text[:0], value) // bytes that are not UTF-8 are replaced
		r.text = d.text
		r.keys |= textKey
	default:
		return errors.New("text must be a string")
	}
	return nil
}

func (r *row) setFlag(key keySet, value jsontext.Value) error {
	switch value.Kind() {
	case 't':
		r.keys |= key
	case 'f', 'n':
	default:
		return fmt.Errorf("%v must be true or false", key)
	}
	return nil
}

// findField returns the field that stores the text of key, or nil.
func (r *row) findField(key []byte) (*string, keySet) {
	switch string(key) {
	case "op":
		return &r.Op, 0
	case "disks":
		return &r.Disks, 0
	case "pegs":
		return &r.Pegs, 0
	case "from":
		return &r.From, 0
	case "to":
		return &r.To, 0
	case "labels":
		return &r.Labels, 0
	case "rule":
		return &r.Rule, 0
	case "format":
		return &r.Format, 0
	case "pattern":
		return &r.Pattern, patternKey
	case "k":
		return &r.k, kKey
	case "position":
		return &r.position, positionKey
	}
	return nil, 0
}

// decodeText unquotes a string, and converts an integer such as 5.0 or 1e3 to plain digits. Any
// other value is returned unchanged, for its parser to accept or reject.
func decodeText(value jsontext.Value) (string, error) {
	switch {
	case value.Kind() == '"':
		text, _ := jsontext.AppendUnquote(make([]byte, 0, 32), value) // bytes that are not UTF-8 are replaced
		return string(text), nil
	case value.Kind() == '0' && bytes.ContainsAny(value, ".eE"):
		return normalizeJSONNumber(string(value))
	}
	return string(value), nil
}

// normalizeJSONNumber rejects a number that a float may have rounded before it was sent.
func normalizeJSONNumber(number string) (string, error) {
	const maxExactFloat, maxExactDigits = 1 << 53, 64
	rounded, _ := strconv.ParseFloat(number, 64) // too large a number is infinite
	var exact big.Rat
	// Exact arithmetic is slow for many digits or a large exponent, which no valid integer has.
	isInRange := rounded >= 1 && rounded <= maxExactFloat
	if isInRange && len(number) <= maxExactDigits {
		exact.SetString(number)
	}
	digits, _, _ := strings.Cut(strings.ToLower(number), "e")
	switch {
	case rounded > maxExactFloat || exact.Cmp(big.NewRat(maxExactFloat, 1)) > 0:
		return "", fmt.Errorf("%.30s is a fraction or an exponent above 2^53, so it may have been rounded: send large numbers as strings", number)
	case strings.Trim(digits, "-0.") == "":
		return "0", nil
	case exact.Sign() > 0 && exact.IsInt():
		return exact.Num().String(), nil
	}
	return number, nil
}

func decodeLabels(array jsontext.Value) (string, error) {
	var labels []string
	d := jsontext.NewDecoder(bytes.NewReader(array), jsontext.AllowInvalidUTF8(true))
	_, _ = d.ReadToken() // the array is known to be valid
	for d.PeekKind() != ']' {
		value, _ := d.ReadValue()
		label, err := decodeText(value)
		if err != nil || value.Kind() != '"' && value.Kind() != '0' {
			return "", errors.New("each label must be a string")
		}
		labels = append(labels, label)
	}
	return request.JoinLabels(labels), nil
}
