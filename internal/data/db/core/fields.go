package core

// Fields takes a message of a log apart. Past its end it gives zeros, and is Short.
type Fields struct {
	Rest  []byte
	Short bool
}

// Bytes takes n bytes.
func (f *Fields) Bytes(n int) []byte {
	if n < 0 || n > len(f.Rest) {
		f.Rest, f.Short = nil, true
		return nil
	}
	taken := f.Rest[:n:n]
	f.Rest = f.Rest[n:]
	return taken
}

// Byte takes one.
func (f *Fields) Byte() byte { return byte(f.Big(1)) }

// Big takes a number of n bytes, the most significant first.
func (f *Fields) Big(n int) (number uint64) {
	for _, b := range f.Bytes(n) {
		number = number<<8 | uint64(b)
	}
	return number
}

// Little takes a number of n bytes, the least significant first.
func (f *Fields) Little(n int) (number uint64) {
	for i, b := range f.Bytes(n) {
		number |= uint64(b) << (8 * i)
	}
	return number
}
