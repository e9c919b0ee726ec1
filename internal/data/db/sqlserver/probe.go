package sqlserver

import (
	"context"
	"errors"

	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// Working implements core.Prober. It only shows that the server answers a login,
// since an ordinary one may not look at other sessions.
func (e *engine) Working(ctx context.Context) bool {
	other := &engine{Standard: e.Standard, config: e.config, session: e.session, link: core.NewLink(e.config, e.session, nil)}
	other.dial = other.link.Dial
	err := other.logIn(ctx, e.config.Hosts[0])
	other.drop()
	_, refused := errors.AsType[serverError](err)
	return err == nil || refused
}

// Abandon implements core.Prober. Only an administrator may end a session.
func (e *engine) Abandon(context.Context) {}
