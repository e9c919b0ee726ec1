package cli

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/starflow-etl/starflow/internal/lang/expr"
	"github.com/starflow-etl/starflow/values"
)

func evalCommand() *cobra.Command {
	var flags flowFlags
	command := &cobra.Command{
		Use:   "eval EXPRESSION",
		Short: "Print the value of an @ expression as JSON",
		Long: "Print the value of an @ expression as JSON.\n" +
			"It takes @expression, or text with @{expression} in it. The @ may be left off a function call.",
		Example: "  starflow eval \"@addDays(utcNow(), -1, 'yyyy-MM-dd')\" --now 2026-03-01",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			options, err := flags.parse()
			if err != nil {
				return err
			}
			parameters, err := values.Of(options.Params)
			if err != nil {
				return err
			}
			env := expr.Env{Now: options.Now, Parameters: parameters.(*values.Dict)}
			if env.Now.IsZero() {
				env.Now = time.Now()
			}
			env.Pipeline = func(property string) (any, error) {
				if !strings.EqualFold(property, "TriggerTime") {
					return nil, fmt.Errorf("%s is not known outside a run; eval has parameters and TriggerTime", property)
				}
				return expr.Field("@utcNow()", env)
			}
			value, err := expr.Field(asField(args[0]), env)
			if err != nil {
				return err
			}
			if f, ok := value.(float64); ok && math.Abs(f) < 1e15 && f == math.Trunc(f) {
				value = values.Decimal(strconv.FormatFloat(f, 'f', -1, 64)) // 3, as Data Factory shows it, and not 3.0
			}
			return printValue(command.OutOrStdout(), value)
		},
	}
	command.Flags().StringVar(&flags.paramsFile, "params", "", "read pipeline().parameters from a JSON `file`")
	command.Flags().StringVar(&flags.now, "now", "", "set the clock to an `instant`, such as 2026-03-01T08:00:00Z")
	return command
}

// asField puts an @ before a bare function call. Any other text is a field already.
func asField(text string) string {
	name, _, call := strings.Cut(text, "(")
	word := name != "" && !strings.ContainsFunc(strings.ToLower(name), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	if _, err := expr.Parse(text); call && word && (err == nil || !strings.Contains(text, "@{")) {
		return "@" + text
	}
	return text
}
