package studio

import (
	"context"
	"crypto/rand"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/app/studio/edit"
)

const maskKeyName = "ENV_MASK_KEY"

func hasMirror(flow *edit.Value) bool {
	nodes := flow.Get("nodes")
	return nodes != nil && slices.ContainsFunc(nodes.Items, func(node *edit.Value) bool { return textOf(node.Get("type")) == "mirror" })
}

// makeMaskKey gives the project a random key for masks, unless it has one, and returns only its name.
func (s *studio) makeMaskKey(*http.Request) (any, error) {
	s.project.saving.Lock()
	defer s.project.saving.Unlock()
	file, err := s.project.openEnvFile("")
	if err != nil {
		return nil, err
	}
	inProcess := slices.ContainsFunc(s.environ(), func(setting string) bool { return strings.HasPrefix(setting, maskKeyName+"=") })
	if !inProcess && !envSetting(maskKeyName).MatchString(file.text) {
		err = file.set(map[string]string{maskKeyName: rand.Text() + rand.Text()})
	}
	return map[string]string{"name": maskKeyName}, err
}

// dryRun reads the sources, and tells what each sink would do.
func (s *studio) dryRun(r *http.Request, request trialRequest) (any, error) {
	request.Node = ""
	return s.try(r.Context(), request, func(ctx context.Context, j *job, t *trial) ([]flows.Problem, error) {
		j.options.DryRun = true
		result, err := flows.Run(ctx, j.flow, j.options)
		for _, id := range slices.Sorted(maps.Keys(result.Nodes)) {
			t.Tables = append(t.Tables, result.Nodes[id].Tables...)
		}
		return result.Warnings, err
	})
}
