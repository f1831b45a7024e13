//go:build unix && !linux

package outfile

import "os"

// copyACL does nothing on systems whose ACLs are accessible only through the C library.
func copyACL(*os.File, string, uint16) (hasMask bool, err error) { return false, nil }
