package outfile

import (
	"encoding/binary"
	"errors"
	"os"
	"slices"

	"golang.org/x/sys/unix"
)

const posixACLAttribute = "system.posix_acl_access"

// The layout of posixACLAttribute: a version, and entries of a tag, permissions and an ID.
const (
	aclHeaderBytes, aclEntryBytes = 4, 8
	aclOwningGroup, aclMask       = 0x04, 0x10
)

// copyACL gives file the ACL of sourcePath, or removes its inherited one if that has none. It limits
// the entry of the owning group to maxGroupPermissions. It reports whether the ACL has a mask, which
// the group bits of the mode then represent.
func copyACL(file *os.File, sourcePath string, maxGroupPermissions uint16) (hasMask bool, err error) {
	const maxAttributeBytes = 64 << 10
	acl := make([]byte, maxAttributeBytes)
	isAbsent := func(err error) bool { return errors.Is(err, unix.ENODATA) || isUnsupportedError(err) }
	for _, name := range []string{posixACLAttribute, "system.nfs4_acl"} {
		size, err := unix.Getxattr(sourcePath, name, acl)
		switch {
		case err == nil:
			if name == posixACLAttribute && size > aclHeaderBytes {
				hasMask = limitOwningGroup(acl[aclHeaderBytes:size], maxGroupPermissions)
			}
			err = unix.Fsetxattr(int(file.Fd()), name, acl[:size], 0)
		case isAbsent(err) || errors.Is(err, unix.ENOENT):
			if err = unix.Fremovexattr(int(file.Fd()), name); isAbsent(err) {
				err = nil
			}
		}
		if err != nil {
			return false, err
		}
	}
	return hasMask, nil
}

func limitOwningGroup(entries []byte, maxPermissions uint16) (hasMask bool) {
	for entry := range slices.Chunk(entries, aclEntryBytes) {
		switch binary.LittleEndian.Uint16(entry) {
		case aclOwningGroup:
			binary.LittleEndian.PutUint16(entry[2:], binary.LittleEndian.Uint16(entry[2:])&maxPermissions)
		case aclMask:
			hasMask = true
		}
	}
	return hasMask
}
