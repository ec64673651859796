package main

import (
	"context"
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// pgbench runs a script of bench/pgbench on the server's database. It measures only the rate.
func (s *server) pgbench(ctx context.Context, script string, duration time.Duration) (result, error) {
	cmd := exec.CommandContext(ctx, s.rig.cluster.Program("pgbench"), "--no-vacuum", "--protocol=prepared",
		"--file="+filepath.Join("bench/pgbench", script), fmt.Sprint("--time=", math.Ceil(duration.Seconds())),
		fmt.Sprint("--client=", connections), fmt.Sprint("--define=agents=", agents), s.dsn)
	report, err := output(cmd)
	if err != nil {
		return result{}, err
	}
	var r result
	_, rate, _ := strings.Cut(report, "\ntps = ")
	if _, err := fmt.Sscan(rate, &r.rate); err != nil {
		return r, fmt.Errorf("find the rate in pgbench's report: %w\n%s", err, report)
	}
	return r, nil
}
