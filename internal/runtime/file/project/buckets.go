package project

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/store"
	"github.com/starflow-etl/starflow/internal/data/store/buckets"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/nodes"
)

// bucketSettings are the settings of the URLs under each prefix, before their variables are placed.
type bucketSettings = nodes.Map[nodes.Map[*tree.Node]]

func checkBuckets(all bucketSettings) (faults []error) {
	for _, bucket := range all {
		for _, setting := range bucket.Value {
			if err := buckets.CheckSetting(bucket.Key, setting.Key); err != nil {
				faults = append(faults, setting.Value.Errorf("buckets: %s: %w", bucket.Key, err))
			} else if setting.Value.Kind != tree.Scalar {
				faults = append(faults, setting.Value.Errorf("buckets: %s: %s must be a single value; put quotes around a {Name}", bucket.Key, setting.Key))
			}
		}
	}
	return faults
}

// BucketSettings returns those of the longest prefix that covers a URL, among
// the tenant's own or else the project's. Two entries are never mixed, so that
// one's credentials cannot go to another's endpoint.
func (v *View) BucketSettings(url string, lookup template.Lookup) (map[string]string, error) {
	for _, layer := range slices.Backward(v.buckets) {
		covering := slices.DeleteFunc(slices.Clone(layer), func(bucket nodes.Entry[nodes.Map[*tree.Node]]) bool {
			_, ok := store.Under(url, bucket.Key)
			return !ok
		})
		if len(covering) == 0 {
			continue
		}
		longest := slices.MaxFunc(covering, func(a, b nodes.Entry[nodes.Map[*tree.Node]]) int { return cmp.Compare(len(a.Key), len(b.Key)) })
		settings := map[string]string{}
		for _, setting := range longest.Value {
			text, err := template.Text(setting.Value.Text, lookup)
			if err != nil {
				return nil, setting.Value.Errorf("buckets: %s: %s: %w", longest.Key, setting.Key, err)
			}
			if isPath := !strings.HasPrefix(strings.TrimSpace(text), "{"); setting.Key == "credentials" && isPath && !filepath.IsAbs(text) {
				text = filepath.Join(setting.Value.Dir(), text)
			}
			settings[setting.Key] = text
		}
		return settings, nil
	}
	return nil, nil
}
