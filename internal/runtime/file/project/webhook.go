package project

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/base/secrets"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/file/decode"
	"github.com/starflow-etl/starflow/nodes"
)

// webhookTimeout is the longest that a webhook can hold a run up.
const webhookTimeout = 10 * time.Second

// Webhook is where trouble is reported. Its fields may use {ENV_NAME}.
type Webhook struct {
	URL     string            `field:"url,required" doc:"An http or https URL, or {ENV_NAME}."`
	Headers nodes.Map[string] `field:"headers"`
}

// readWebhook takes a mapping, or just the URL.
func readWebhook(source *tree.Node) (*Webhook, []error) {
	if source.IsNull() {
		return nil, nil
	}
	webhook := &Webhook{URL: source.Text}
	if source.Kind != tree.Scalar {
		if faults := decode.Literal(source, webhook); len(faults) > 0 {
			return nil, faults
		}
	}
	if !strings.HasPrefix(webhook.URL, "{ENV_") && !isWeb(webhook.URL) {
		return nil, []error{source.Errorf("webhook: the URL must start with http:// or https://, or be \"{ENV_NAME}\"")}
	}
	return webhook, nil
}

func isWeb(address string) bool {
	return strings.HasPrefix(address, "http://") || strings.HasPrefix(address, "https://")
}

// Notify posts a body, as JSON, to the project's webhook. Its error never holds the URL.
func (p *Project) Notify(ctx context.Context, environ []string, body any) error {
	masker := &secrets.Masker{}
	ctx, cancel := context.WithTimeout(ctx, webhookTimeout)
	defer cancel()
	request, err := p.webhookRequest(ctx, environ, body, masker)
	if err == nil {
		err = post(request)
	}
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	if err != nil {
		return errors.New("the webhook was not told: " + masker.Mask(err.Error()))
	}
	return nil
}

func (p *Project) webhookRequest(ctx context.Context, environ []string, body any, masker *secrets.Masker) (*http.Request, error) {
	view, err := p.View("", environ)
	if err != nil {
		return nil, err
	}
	lookup := func(name string) (template.Value, error) {
		value, ok := view.Env[name]
		if !ok {
			return template.Value{}, fmt.Errorf("{%s} is not set\nset it in .env or in the environment; a webhook takes only ENV_ names", name)
		}
		masker.Add(value)
		return template.Value{Value: value, Origin: template.Secret}, nil
	}
	address, err := template.Text(p.Webhook.URL, lookup)
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(body)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(text))
	if err != nil || !isWeb(address) {
		return nil, errors.New("its URL is not a valid http or https one")
	}
	masker.Add(request.URL.Hostname())
	request.Header.Set("Content-Type", "application/json")
	for _, header := range p.Webhook.Headers {
		value, err := template.Text(header.Value, lookup)
		if err != nil {
			return nil, err
		}
		request.Header.Set(header.Key, value)
	}
	return request, nil
}

func post(request *http.Request) error {
	// A redirect would turn the POST into a GET, or carry its headers elsewhere.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("it answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	return nil
}
