package journal

import (
	"bytes"
	"maps"
	"slices"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/exec"
	"github.com/starflow-etl/starflow/internal/runtime/stored"
	"github.com/starflow-etl/starflow/values"
)

// Request is what a run was asked to do, as a retry needs it.
type Request struct {
	Params map[string]stored.Value `json:"params,omitempty"`
	// Withheld are the parameters that were given a secret, which a retry must be given again.
	Withheld    []string `json:"withheld,omitempty"`
	Start       string   `json:"start,omitempty"`
	End         string   `json:"end,omitempty"`
	Sources     []string `json:"sources,omitempty"`
	Since       string   `json:"since,omitempty"`
	FullRefresh bool     `json:"full_refresh,omitempty"`
	// Job is "" in a run of release 22f8448, and in one that never started.
	Job string `json:"job,omitempty"`
	// Unheard means that the run went to a cluster, whose account of it has not come back.
	Unheard bool `json:"unheard,omitempty"`
}

// Asked is a request, with its parameters as they may be shown.
type Asked struct {
	Request
	Shown stored.Dict
}

// Describe masks with all that the run has come to know.
func Describe(r *exec.Run, options model.Options) Asked {
	asked := Request{
		Start: options.Start, End: options.End, Since: options.Since, FullRefresh: options.FullRefresh,
		Job: r.Result().Job, Params: map[string]stored.Value{},
	}
	for _, name := range options.Sources {
		asked.Sources = append(asked.Sources, r.Masker.MaskMessage(name))
	}
	params := map[string]any{}
	for _, param := range r.Flow.File.Params {
		if !param.Required {
			params[param.Name] = param.Default
		}
	}
	maps.Copy(params, options.Params)
	shown := &values.Dict{}
	for _, name := range slices.Sorted(maps.Keys(params)) {
		value, err := values.Of(params[name])
		masked := r.Masker.MaskValue(hideNamedSecrets(name, value))
		// With no variables, the run never learnt which texts are secrets.
		if err != nil || r.Base == nil {
			masked = "***"
		}
		shown.Set(name, masked)
		if bytes.Equal(values.JSON(masked), values.JSON(value)) {
			asked.Params[name] = stored.Of(value)
		} else if _, given := options.Params[name]; given {
			asked.Withheld = append(asked.Withheld, name)
		}
	}
	return Asked{asked, stored.Dict{Dict: keeper{r.Masker}.dict(shown)}}
}

// hideNamedSecrets hides, at any depth and however short, what is named like a secret.
func hideNamedSecrets(name string, value any) any {
	if _, flag := value.(bool); bind.LooksSecret(name) && !flag && value != nil {
		return "***"
	}
	switch value := value.(type) {
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = hideNamedSecrets("", item)
		}
		return list
	case *values.Dict:
		dict := &values.Dict{}
		for key, item := range value.All() {
			dict.Set(key, hideNamedSecrets(key, item))
		}
		return dict
	}
	return value
}
