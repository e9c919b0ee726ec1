package flows

import (
	"sync"

	"github.com/starflow-etl/starflow/internal/base/diag"
)

// resources holds things that are opened once, by whoever asks first.
type resources[T any] struct {
	mu    sync.Mutex
	byKey map[any]*resource[T]
	order []*resource[T]
}

type resource[T any] struct {
	once  sync.Once
	value T
	err   error
	open  bool
}

func (r *resources[T]) get(key any, open func() (T, error)) (T, error) {
	r.mu.Lock()
	found := r.byKey[key]
	if found == nil {
		if r.byKey == nil {
			r.byKey = map[any]*resource[T]{}
		}
		found = &resource[T]{}
		r.byKey[key], r.order = found, append(r.order, found)
	}
	r.mu.Unlock()
	found.once.Do(func() {
		found.err = diag.Guard(func() (err error) {
			found.value, err = open()
			return err
		})
		found.open = found.err == nil
	})
	return found.value, found.err
}

// each visits what was opened, in order. No one may be opening anything.
func (r *resources[T]) each(visit func(T)) {
	for _, found := range r.order {
		if found.open {
			visit(found.value)
		}
	}
}
