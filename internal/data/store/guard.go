package store

import "context"

type guardKey struct{}

// WithGuard returns a context under which a local file is read only if guard allows its path.
func WithGuard(ctx context.Context, guard func(path string) error) context.Context {
	return context.WithValue(ctx, guardKey{}, guard)
}

// CheckRead asks the context's guard, if it has one, about a local file that is about to be read.
func CheckRead(ctx context.Context, path string) error {
	if guard, ok := ctx.Value(guardKey{}).(func(string) error); ok {
		return guard(path)
	}
	return nil
}
