package flowtest

import (
	"fmt"
	"testing"
)

func TestANodeStatesItsPandas(t *testing.T) {
	const flow = `nodes:
- {id: stores, type: sql, query: "SELECT * FROM (VALUES ('South'), (NULL)) v(region)"}
- {id: setup, type: configurator, inputs: [stores], script: "variables = {'Gaps': int(input_0.region.astype(str).isna().sum())}"%s}
- {id: it, type: script, inputs: [stores], script: "output = input_0.astype(str).assign(gaps=Gaps)"%s}`
	const stated, stop = ", pandas: 3", `: Unsupported: whether astype(str) makes "nan" of a missing value`
	p := newProject(t)
	for _, c := range []struct{ configurator, script, want string }{
		{stated, stated, "region|gaps: South|1; NULL|1"},
		{"", stated, "error: flow.yaml:3" + stop},
		{stated, "", "error: flow.yaml:4" + stop},
		{stated, ", pandas: 2", "error: pandas can only be 3"},
	} {
		expect(t, fmt.Sprint(c), p.run(fmt.Sprintf(flow, c.configurator, c.script), "it").show("it"), c.want)
	}
}
