package exec

import (
	"sync"

	"github.com/starflow-etl/starflow/internal/base/diag"
)

// resources holds things that are opened once, by whoever asks first. After a failure the next to ask tries again.
type resources[T any] struct {
	mu    sync.Mutex
	byKey map[any]*resource[T]
	order []*resource[T]
}

type resource[T any] struct {
	mu    sync.Mutex
	value T
	open  bool
}

func (r *resources[T]) get(key any, open func() (T, error)) (T, error) {
	found := r.find(key)
	found.mu.Lock()
	defer found.mu.Unlock()
	if found.open {
		return found.value, nil
	}
	err := diag.Guard(func() (err error) {
		found.value, err = open()
		return err
	})
	found.open = err == nil
	return found.value, err
}

func (r *resources[T]) find(key any) *resource[T] {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.byKey == nil {
		r.byKey = map[any]*resource[T]{}
	}
	if r.byKey[key] == nil {
		r.byKey[key] = &resource[T]{}
		r.order = append(r.order, r.byKey[key])
	}
	return r.byKey[key]
}

// each visits what was opened, in order. No one may be opening anything.
func (r *resources[T]) each(visit func(T)) {
	for _, found := range r.order {
		if found.open {
			visit(found.value)
		}
	}
}

type closer func()

func (c closer) Close() error {
	c()
	return nil
}
