package token

// assignRoles gives each value the role of the keyword before it.
func assignRoles(tokens []Token) {
	const maxTokensToSource = 4
	role, pegFlag := None, flags(0)
	for i := range tokens {
		t := &tokens[i]
		if t.Kind.IsValue() {
			t.meaning, t.flags = role, t.flags|pegFlag
			role, pegFlag = None, 0
			continue
		}
		isOn := t.isLowerCaseWord(onCode)
		switch keyword := t.Keyword(); {
		case keyword == From || keyword == To || keyword == Disk:
			role, pegFlag = keyword, 0
		case (t.isLowerCaseWord(orCode) || t.IsMark("/")) && HasRole(tokens[max(i-2, 0):i], To): // an alternative target
			role = To
		case isOn && HasKeyword(tokens[i:min(i+maxTokensToSource, len(tokens))], From): // as in "put it on C from A"
			role = To
		case keyword == Peg || isOn:
			if pegFlag = followsPegWord; role == Disk {
				role = None
			}
		case keyword != Filler && !t.IsMark(":=#([{}"):
			role, pegFlag = None, 0
		}
	}
}
