// Package ui serves live, read-only pages about a cluster's jobs to a browser on the same machine.
package ui

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"k8s.io/client-go/rest"

	"github.com/optjob/optjob/hack/kubectl-optjob/internal/pages"
	"github.com/optjob/optjob/hack/kubectl-optjob/internal/source"
)

// Listener is a port on loopback, with the token that keeps the machine's other users out.
type Listener struct {
	net.Listener
	token string
}

// Listen opens a port. Port 0 is any that is free.
func Listen(port uint16) (Listener, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(port))))
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		err = fmt.Errorf("cannot listen on port %d (%w); choose another with --port, or leave that out to get a free one", port, failed.Err)
	}
	return Listener{listener, rand.Text()}, err
}

// URL is the address for the user to open.
func (l Listener) URL() string { return fmt.Sprintf("http://%s/?token=%s", l.Addr(), l.token) }

// Serve shows the namespace of the cluster that open returns, or all if it has none, until ctx is done.
// It calls open again whenever the cluster fails to answer, since its address or the credentials may have changed.
func Serve(ctx context.Context, listener Listener, cluster *source.Cluster, open func() (*source.Cluster, error)) error {
	var current atomic.Pointer[http.ServeMux]
	var use func(*source.Cluster) error
	use = func(cluster *source.Cluster) error {
		s, err := newServer(cluster, func() {
			// A kubeconfig that is being rewritten is tried again at the next failure.
			if now, err := open(); err == nil && !isSameAccess(now.Config, cluster.Config) {
				_ = use(now)
			}
		})
		if err == nil {
			current.Store(s.routes())
		}
		return err
	}
	if err := use(cluster); err != nil {
		return err
	}
	web := &http.Server{
		Handler:           listener.guard(func(w http.ResponseWriter, r *http.Request) { current.Load().ServeHTTP(w, r) }),
		ReadHeaderTimeout: time.Minute,
	}
	defer context.AfterFunc(ctx, func() { _ = web.Close() })()
	if err := web.Serve(listener); ctx.Err() == nil {
		return err
	}
	return nil
}

func isSameAccess(a, b *rest.Config) bool {
	return a.Host == b.Host && a.BearerToken == b.BearerToken && reflect.DeepEqual(a.TLSClientConfig, b.TLSClientConfig) &&
		reflect.DeepEqual(a.ExecProvider, b.ExecProvider) && reflect.DeepEqual(a.AuthProvider, b.AuthProvider)
}

// guard keeps other users and other sites away from the user's credentials. A site that points its own name at
// loopback still sends that name as the Host. Any port will do, since a tunnel may change it.
func (l Listener) guard(next http.HandlerFunc) http.Handler {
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
		case !l.admit(w, r):
			http.Error(w, "Open the address that kubectl optjob ui has printed, with its token.", http.StatusForbidden)
		default:
			next(w, r)
		}
	})
}

// admit reports whether a request has the token. One that has it in its address gets a cookie, so that links need none.
func (l Listener) admit(w http.ResponseWriter, r *http.Request) bool {
	isToken := func(text string) bool { return subtle.ConstantTimeCompare([]byte(text), []byte(l.token)) == 1 }
	// A browser shares cookies among the ports of a host.
	name := fmt.Sprint("optjob-ui-", l.Addr().(*net.TCPAddr).Port)
	if isToken(r.URL.Query().Get("token")) {
		http.SetCookie(w, &http.Cookie{Name: name, Value: l.token, Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode})
		return true
	}
	cookie, err := r.Cookie(name)
	return err == nil && isToken(cookie.Value)
}

// view writes a page, or a part of one.
type view func(io.Writer, *http.Request) error

// serve sends what a view writes unless the browser has it already, and for an error a page that explains it.
func (s *server) serve(write view) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		var page bytes.Buffer
		if err := write(&page, r); err != nil {
			if _, inAddress := errors.AsType[badRequest](err); !inAddress {
				s.reconnect()
			}
			status, notice := explain(err)
			w.WriteHeader(status)
			_ = s.site.Problem(w, notice)
			return
		}
		w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(page.Bytes())))
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(page.Bytes()))
	}
}
