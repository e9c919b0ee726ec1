package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/url"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/starflow-etl/starflow/internal/app/server"
	"github.com/starflow-etl/starflow/internal/app/studio"
)

type serveFlags struct {
	flowFlags
	listen string
	hosts  []string
	grace  time.Duration
}

func serveCommand() *cobra.Command {
	var f serveFlags
	command := &cobra.Command{
		Use:   "serve [FOLDER]",
		Short: "Run the project's schedules, and serve Studio",
		Long: "Run the schedules of the flows under flows/, and serve Studio, /healthz and /metrics.\n" +
			"The token is STARFLOW_TOKEN, or else random. Ctrl-C or SIGTERM lets runs end within --grace.",
		Example: "  starflow serve --listen 127.0.0.1:8080",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return f.serve(command.Context(), command.OutOrStdout(), append(args, ".")[0])
		},
	}
	flags := command.Flags()
	flags.StringVar(&f.listen, "listen", "127.0.0.1:8080", "listen on `HOST:PORT`; port 0 takes any that is free")
	flags.StringArrayVar(&f.hosts, "allow-host", nil, "let Studio be reached by this `name`, beside localhost and IP addresses; may be repeated")
	flags.DurationVar(&f.grace, "grace", time.Minute, "when told to stop, let runs go on this long before rolling them back")
	flags.StringVar(&f.memory, "memory", "1GiB", "spill each run's SQL nodes to disk above this `size`")
	f.cluster.add(command)
	return command
}

func (f *serveFlags) serve(ctx context.Context, out io.Writer, dir string) error {
	options, err := f.parse()
	if err != nil {
		return err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return usagef("%s is not a folder\nserve takes a project's folder, and finds the flows under its flows/", dir)
	}
	host, _, err := net.SplitHostPort(f.listen)
	if err != nil {
		return usagef("--listen takes HOST:PORT, such as 127.0.0.1:8080")
	}
	leave, err := f.cluster.join(ctx, &options)
	if err != nil {
		return err
	}
	defer leave()
	listener, err := net.Listen("tcp", f.listen)
	if err != nil {
		return fmt.Errorf("%w\nchoose another address with --listen", err)
	}
	defer listener.Close()

	token := cmp.Or(os.Getenv("STARFLOW_TOKEN"), rand.Text())
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{ReplaceAttr: dropEmpty}))
	srv := server.New(server.Config{Dir: dir, Options: options, Types: typesOf(ctx), Logger: log, Grace: f.grace})
	handler := studio.New(srv, studio.Options{Token: token, Hosts: append(f.hosts, host), Now: time.Now})
	fmt.Fprintf(out, "Starflow is at http://%s/?token=%s\n", reachable(listener.Addr()), url.QueryEscape(token))
	return srv.Serve(ctx, listener, handler)
}

// reachable is an address that a browser on this machine can open.
func reachable(address net.Addr) string {
	if tcp, ok := address.(*net.TCPAddr); ok && tcp.IP.IsUnspecified() {
		return fmt.Sprintf("127.0.0.1:%d", tcp.Port)
	}
	return address.String()
}

func dropEmpty(_ []string, attr slog.Attr) slog.Attr {
	if attr.Value.String() == "" {
		return slog.Attr{}
	}
	return attr
}
