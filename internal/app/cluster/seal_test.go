package cluster

import (
	"bytes"
	"errors"
	"testing"

	"pgregory.net/rapid"
)

func TestSealedPayloads(t *testing.T) {
	dir := t.TempDir()
	own, err := keyring{}.make(dir)
	if err != nil {
		t.Fatal(err)
	}
	same, _ := keyring{}.make(dir)
	other, _ := keyring{}.make(t.TempDir())
	rapid.Check(t, func(t *rapid.T) {
		plain := bytes.Repeat(rapid.SliceOfN(rapid.Byte(), 16, 64).Draw(t, "text"), rapid.IntRange(1, 200).Draw(t, "times"))
		sealed, err := own.seal(plain)
		if opened, _ := same.open(sealed); err != nil || !bytes.Equal(opened, plain) || bytes.Contains(sealed, plain[:16]) {
			t.Fatalf("sealed as %x, %v", sealed, err)
		}
		if _, err := other.open(sealed); !errors.Is(err, errWrongKey) {
			t.Fatalf("another key gave %v", err)
		}
		sealed[rapid.IntRange(0, len(sealed)-1).Draw(t, "at")] ^= 1
		if _, err := own.open(sealed); err == nil {
			t.Fatal("a changed payload was opened")
		}
	})
}
