// Package ui serves live, read-only pages about a cluster's jobs to a browser on the same machine.
package ui

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/cache"

	"github.com/optjob/optjob/hack/kubectl-optjob/internal/pages"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/source"
)

// Listen opens a port on loopback. Port 0 is any that is free.
func Listen(port uint16) (net.Listener, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(port))))
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("cannot listen on port %d (%w); choose another with --port, or leave that out to get a free one", port, failed.Err)
	}
	return listener, err
}

// Serve shows the cluster's namespace, or all if it has none, until ctx is done.
func Serve(ctx context.Context, listener net.Listener, cluster *source.Cluster) error {
	jobs, err := newJobs(cluster)
	if err != nil {
		return err
	}
	s := &server{
		site: pages.Site{Host: cluster.Config.Host, Namespace: cluster.Namespace},
		jobs: jobs, logs: newLogs(cluster), reports: cache.NewLRUExpireCache(8),
	}
	web := &http.Server{Handler: guard(s.routes()), ReadHeaderTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { _ = web.Close() })()
	if err := web.Serve(listener); ctx.Err() == nil {
		return err
	}
	return nil
}

// guard keeps other sites away from the user's credentials. One that points its own name at loopback still sends that
// name as the Host. Any port will do, since a tunnel may change it.
func guard(next http.Handler) http.Handler {
	policy := pages.LivePolicy()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")
		switch host := strings.ToLower((&url.URL{Host: r.Host}).Hostname()); {
		case !slices.Contains([]string{"127.0.0.1", "localhost", "::1"}, host):
			http.Error(w, "This server answers only to 127.0.0.1 and localhost.", http.StatusForbidden)
		case r.Method != http.MethodGet:
			header.Set("Allow", http.MethodGet)
			http.Error(w, "This server is read-only, and answers only GET.", http.StatusMethodNotAllowed)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// view writes a page, or a part of one.
type view func(io.Writer, *http.Request) error

// serve sends what a view writes unless the browser has it already, and for an error a page that explains it.
func (s *server) serve(write view) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		var page bytes.Buffer
		if err := write(&page, r); err != nil {
			status, notice := explain(err)
			w.WriteHeader(status)
			_ = s.site.Problem(w, notice)
			return
		}
		w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(page.Bytes())))
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(page.Bytes()))
	}
}
