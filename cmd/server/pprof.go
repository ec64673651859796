//go:build pprof

package main

import (
	"log"
	"net/http"
	_ "net/http/pprof"
	"os"
)

// Built with the pprof tag, as the benchmark's -profile flag does, amber serves Go's profiles on
// the loopback port in AMBER_PPROF_PORT.
func init() {
	if port := os.Getenv("AMBER_PPROF_PORT"); port != "" {
		go func() { log.Print(http.ListenAndServe("127.0.0.1:"+port, nil)) }()
	}
}
