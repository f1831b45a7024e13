package outfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/windows"
)

// lockFile is unnecessary, since the share mode of openLocked excludes other writers.
func lockFile(*os.File) error { return nil }

func getAllocatedBytes(info fs.FileInfo) int64 { return info.Size() }

// openLocked opens or creates a file that no other run can open until it is closed.
func openLocked(path string, permissions fs.FileMode, _ func(*os.File) error) (*os.File, error) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	var security *windows.SecurityAttributes
	if permissions == ownerOnly {
		if security, err = newPrivateAttributes(); err != nil {
			return nil, err
		}
	}
	// FILE_SHARE_DELETE allows a rename while the file is open.
	handle, err := windows.CreateFile(name, windows.GENERIC_READ|windows.GENERIC_WRITE,
		windows.FILE_SHARE_READ|windows.FILE_SHARE_DELETE, security, windows.OPEN_ALWAYS, windows.FILE_FLAG_OPEN_REPARSE_POINT, 0)
	if errors.Is(err, windows.ERROR_SHARING_VIOLATION) {
		err = errLocked
	}
	if err != nil {
		return nil, &fs.PathError{Op: "lock", Path: path, Err: err}
	}
	return os.NewFile(uintptr(handle), path), nil
}

// newPrivateAttributes returns those of a new file that inherits no ACL, and that only the user can open.
func newPrivateAttributes() (*windows.SecurityAttributes, error) {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return nil, err
	}
	descriptor, err := windows.SecurityDescriptorFromString("D:P(A;;FA;;;" + user.User.Sid.String() + ")")
	return &windows.SecurityAttributes{Length: uint32(unsafe.Sizeof(windows.SecurityAttributes{})), SecurityDescriptor: descriptor}, err
}

// copyPermissions gives file the DACL of the old file at path, in place of the inherited one.
func copyPermissions(file *os.File, path string, _ fs.FileInfo) error {
	descriptor, err := windows.GetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if isUnsupportedError(err) || errors.Is(err, fs.ErrNotExist) || errors.Is(err, windows.ERROR_INVALID_FUNCTION) {
		return nil // some file systems have no ACLs
	}
	if err != nil {
		return err
	}
	list, _, err := descriptor.DACL()
	if err != nil || list == nil {
		return nil // no DACL means full access
	}
	control, _, err := descriptor.Control()
	if err != nil {
		return err
	}
	var inheritance windows.SECURITY_INFORMATION = windows.UNPROTECTED_DACL_SECURITY_INFORMATION
	if control&windows.SE_DACL_PROTECTED != 0 {
		inheritance = windows.PROTECTED_DACL_SECURITY_INFORMATION
	}
	return windows.SetNamedSecurityInfo(file.Name(), windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION|inheritance, nil, nil, list, nil)
}

// duplicateDescriptor is never called, since no Windows path names a descriptor.
func duplicateDescriptor(int, string) (*os.File, error) { return nil, errors.ErrUnsupported }

func getFilesystemInfo(file *os.File) (info filesystemInfo, isKnown bool) {
	dir, err := windows.UTF16PtrFromString(filepath.Dir(file.Name()))
	isKnown = err == nil && windows.GetDiskFreeSpaceEx(dir, &info.freeBytes, nil, nil) == nil
	return info, isKnown
}
