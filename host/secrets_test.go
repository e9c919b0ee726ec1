package host_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/starflow-etl/starflow/host"
	"github.com/starflow-etl/starflow/internal/base/secrets"
	"github.com/starflow-etl/starflow/values"
)

// masked runs a script, and gives its variable x, its log and its error as a run would show them.
func masked(t *testing.T, source string, request host.Request) (shown string, derived int) {
	t.Helper()
	request.Env = map[string]string{
		"ENV_KEY": "dummy-s3cretvalue-abcdef", "ENV_LOGIN": "etl:Loja@2024", "ENV_PIN": "till:4821:73019254", "ENV_SENHA": "maçã-verde-açúcar",
		"ENV_JSON": `{"user": "warehouse", "key": "k3y-line-one\nk3y-line-two"}`, "ENV_B64": "c3ZjOnB3MXg=", "ENV_URL": "https://svc:p%40ss%2Fw0rd@api.example/v1",
	}
	request.Variables = map[string]any{"Token": []any{"Bearer t0ken-of-another"}, "Table": "verde"}
	request.Secrets = []string{"t0ken-of-another"}
	var masker secrets.Masker
	for _, secret := range request.Env {
		masker.Add(secret)
	}
	options := host.Options{
		Secret: masker.AddPassword,
		Print:  func(line string) { shown += masker.Mask(line) + "\n" },
		Derived: func(secret string) {
			derived++
			masker.Add(secret)
		},
	}
	result, err := host.Run(t.Context(), python("import base64, hashlib, hmac, json, os, re, urllib.parse, pandas as pd\n"+source), options, request)
	switch {
	case err != nil:
		failure, _ := errors.AsType[*host.Error](err)
		return shown + masker.Mask(failure.Message), derived
	case request.WantOutput:
		defer result.Output.Release()
		result.Output.Next()
		return shown + masker.Mask(result.Output.Record().Column(0).ValueStr(0)), derived
	}
	x, _ := result.Variables.Get("x")
	return shown + values.Text(masker.MaskValue(x)), derived
}

func TestPiecesOfSecretsAreMasked(t *testing.T) {
	for expression, want := range map[string]string{
		`ENV_KEY.upper(), ENV_KEY[1:], ENV_KEY[:5], ENV_KEY[::-1], ENV_KEY.title()`: `["***","***","***","***","***"]`,
		`ENV_KEY.replace("-", " "), ENV_KEY.encode().hex(), ENV_KEY.encode()[3:]`:   `["*** *** ***","***","Kioq"]`,
		`f"id {os.environ['ENV_LOGIN'].split(':')[1]}."`:                            "id ***.",
		`json.loads(ENV_JSON)["key"]`:                                               "***\n***",
		`re.search(r"-(\w+)-", ENV_KEY)[1], pd.Series([ENV_KEY]).str[8:].iloc[0]`:   `["***","***"]`,
		`ENV_SENHA.upper(), ENV_SENHA[3:12]`:                                        `["***","***"]`,
		`ENV_PIN.split(":")[1], int(ENV_PIN.split(":")[2])`:                         `["***","***"]`,
		`base64.b64decode(ENV_B64).decode().split(":")[1]`:                          "***",
		`urllib.parse.unquote(urllib.parse.urlparse(ENV_URL).password)`:             "***",
		`hmac.new(ENV_LOGIN[4:].encode(), b"day", "md5").hexdigest()[-12:]`:         "***",
		`Token[0][10:]`:    "***",
		`{ENV_KEY[2:]: 1}`: `{"***":1}`,
		`print(ENV_KEY[6:].upper()), int(ENV_KEY[4:])`: "***\ninvalid literal for int() with base 10: '***'",
		// What a script has in common with a secret by chance stays readable.
		`len(ENV_LOGIN), str(2000 + 24), f"{2000 + 24}-03-01", "lo" + "jas"`: `[13,"2024","2024-03-01","lojas"]`,
		`len(ENV_JSON), "SELECT * FROM Warehouse.orders".upper()`:            `[58,"SELECT * FROM WAREHOUSE.ORDERS"]`,
		`len(ENV_SENHA), Table.upper()`:                                      `[17,"VERDE"]`,
		`"s3cret" + "value"`:                                                 "s3cretvalue",
	} {
		if got, _ := masked(t, `variables = {"x": (`+expression+`)}`, host.Request{}); got != want {
			t.Errorf("%s\n got %s\nwant %s", expression, got, want)
		}
	}
}

func TestPiecesOfSecretsAreMaskedInRows(t *testing.T) {
	for _, cell := range []string{`ENV_KEY[3:]`, `hmac.new(ENV_KEY.encode(), b"body", "sha1").hexdigest()`} {
		if got, _ := masked(t, `output = pd.DataFrame({"a": [`+cell+`]})`, host.Request{WantOutput: true}); got != "***" {
			t.Errorf("%s shows as %s", cell, got)
		}
	}
}

func TestPseudonymsCostTheMaskerNothing(t *testing.T) {
	shown, derived := masked(t, `signed = [hmac.new(ENV_KEY.encode(), b"%d" % i, "sha256").hexdigest() for i in range(5000)]
print("last", signed[-1], "of many")
output = pd.DataFrame({"a": signed})`, host.Request{WantOutput: true})
	if !strings.HasPrefix(shown, "last *** of many\n") || derived != 1 {
		t.Errorf("%d secrets were derived, and it shows %s", derived, shown)
	}
}
