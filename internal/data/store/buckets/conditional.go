package buckets

import (
	"bytes"
	"context"
	cryptorand "crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"path"
	"time"
)

func (b *bucket) PutIfAbsent(ctx context.Context, key string, content io.Reader) error {
	whole, err := io.ReadAll(content)
	if err != nil {
		return err
	}
	if err := b.checkConditions(ctx, path.Dir(key)); err != nil {
		return err
	}
	return b.putIfAbsent(ctx, key, whole)
}

// putIfAbsent starts again when S3 answers 409, which it does while another
// request for the key is under way: the key may then be taken, or not.
func (b *bucket) putIfAbsent(ctx context.Context, key string, content []byte) error {
	for pause := 20 * time.Millisecond; ; pause *= 2 {
		err := b.put(ctx, key, bytes.NewReader(content), true)
		if status, reason := reply(err); status != http.StatusConflict || reason == azureTaken || pause > 10*time.Second {
			return b.failure("writing", key, err)
		}
		select {
		case <-time.After(pause + rand.N(pause)):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// checkConditions tries, once for each client, that a server which only imitates
// S3 refuses a key that is taken. Some ignore the condition, and would let one
// writer's commit replace another's.
func (b *bucket) checkConditions(ctx context.Context, folder string) error {
	if _, checked := b.opener.conditional.Load(b.client); checked || !b.imitatesS3 {
		return nil
	}
	key := path.Join(folder, ".starflow-"+cryptorand.Text())
	if err := b.putIfAbsent(ctx, key, []byte("1")); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	err := b.putIfAbsent(ctx, key, []byte("2"))
	_ = b.Delete(ctx, key) // a writer need not have the right, and the name is hidden
	switch {
	case err == nil:
		return fmt.Errorf("the server of %s ignores If-None-Match, so one writer's commit could replace another's\nuse a server, or a version of it, that has conditional writes", b.root)
	case !errors.Is(err, fs.ErrExist):
		return err
	}
	b.opener.conditional.Store(b.client, true)
	return nil
}
