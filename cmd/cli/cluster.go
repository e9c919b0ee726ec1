package cli

import (
	"context"
	"net"
	"os"

	"github.com/spf13/cobra"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/app/cluster"
)

// clusterFlags say how to reach a Temporal cluster.
type clusterFlags struct{ cluster.Config }

func (f *clusterFlags) add(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.Address, "cluster", "", "work through the Temporal server at `HOST:PORT`")
	flags.StringVar(&f.Namespace, "namespace", "default", "Temporal's namespace")
	flags.StringVar(&f.Queue, "queue", cluster.DefaultQueue, "Temporal's task queue")
	flags.BoolVar(&f.TLS, "tls", false, "reach Temporal over TLS")
	flags.StringVar(&f.CAFile, "tls-ca", "", "trust the certificates in this PEM `file`")
	flags.StringVar(&f.CertFile, "tls-cert", "", "show the certificate in this PEM `file`")
	flags.StringVar(&f.KeyFile, "tls-key", "", "the PEM `file` with that certificate's key")
	flags.StringVar(&f.Name, "tls-server-name", "", "expect this `name` in the server's certificate")
}

func (f *clusterFlags) dial(ctx context.Context) (*cluster.Client, error) {
	if _, _, err := net.SplitHostPort(f.Address); err != nil {
		return nil, usagef("--cluster takes HOST:PORT, such as 127.0.0.1:7233")
	}
	f.Secret, f.APIKey = os.Getenv(cluster.SecretSetting), os.Getenv("STARFLOW_CLUSTER_API_KEY")
	return cluster.Dial(ctx, f.Config)
}

// join sends the runs that have these options to the cluster, if one is named.
func (f *clusterFlags) join(ctx context.Context, options *flows.Options) (leave func(), err error) {
	if f.Address == "" {
		return func() {}, nil
	}
	client, err := f.dial(ctx)
	if err != nil {
		return nil, err
	}
	options.Cluster = client
	return client.Close, nil
}
