package notation

var EscapeFormula = escapeFormula
