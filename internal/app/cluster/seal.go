package cluster

import (
	"bytes"
	"compress/flate"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/starflow-etl/starflow/internal/runtime/spread"
)

// SecretSetting is the environment variable that holds Config.Secret.
const SecretSetting = "STARFLOW_CLUSTER_KEY"

const (
	shortestSecret = 16
	// maxSealed leaves room for base64 within Temporal's 2 MiB for a payload.
	maxSealed = 1_500_000
)

// keyring finds a project's key.
type keyring struct{ secret string }

func keyFile(dir string) string { return filepath.Join(dir, ".starflow", "cluster.key") }

// make returns the key, and first writes one if the project has none.
func (k keyring) make(dir string) (*key, error) {
	if found, err := k.find(dir); !errors.Is(err, fs.ErrNotExist) {
		return found, err
	}
	path := keyFile(dir)
	aside := path + "." + rand.Text()
	defer os.Remove(aside)
	err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(aside, []byte(rand.Text()+rand.Text()+"\n"), 0o600))
	if err == nil {
		err = os.Link(aside, path)
	}
	if err != nil && !errors.Is(err, fs.ErrExist) { // another client may have been first
		return nil, fmt.Errorf("cannot make the cluster's key: %w\nset %s instead", err, SecretSetting)
	}
	return k.find(dir)
}

func (k keyring) find(dir string) (*key, error) {
	secret := k.secret
	if secret == "" {
		text, err := os.ReadFile(keyFile(dir))
		if err != nil {
			return nil, err
		}
		secret = string(text)
	}
	digest := sha256.Sum256([]byte(strings.TrimSpace(secret)))
	block, _ := aes.NewCipher(digest[:]) // the length is valid
	aead, err := cipher.NewGCMWithRandomNonce(block)
	return &key{aead}, err
}

// key compresses, encrypts and authenticates payloads.
type key struct{ aead cipher.AEAD }

var errWrongKey = errors.New("the worker does not have the client's key\nset " + SecretSetting + " to one value for the client and all workers")

func (k *key) seal(plain []byte) ([]byte, error) {
	var packed bytes.Buffer
	if len(plain) < 1<<10 { // a compressor costs more to start than it would save
		packed.WriteByte(0)
		packed.Write(plain)
	} else {
		packed.WriteByte(1)
		writer, _ := flate.NewWriter(&packed, flate.BestSpeed) // the level is valid
		_, _ = writer.Write(plain)                             // a buffer takes all
		_ = writer.Close()
	}
	if packed.Len() > maxSealed {
		return nil, spread.ErrTooLarge
	}
	return k.aead.Seal(nil, nil, packed.Bytes(), nil), nil
}

func (k *key) open(sealed []byte) ([]byte, error) {
	packed, err := k.aead.Open(nil, nil, sealed, nil)
	switch {
	case err != nil || len(packed) == 0:
		return nil, errWrongKey
	case packed[0] == 0:
		return packed[1:], nil
	}
	return io.ReadAll(flate.NewReader(bytes.NewReader(packed[1:])))
}
