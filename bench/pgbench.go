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

// pgbench runs a script of bench/pgbench on the server's database, with variables given as
// name=value. It measures only the rate.
func (s *server) pgbench(ctx context.Context, script string, duration time.Duration, variables ...string) (result, error) {
	cmd := exec.CommandContext(ctx, s.rig.cluster.Program("pgbench"), "--no-vacuum", "--protocol=prepared",
		"--file="+filepath.Join("bench/pgbench", script), fmt.Sprint("--time=", math.Ceil(duration.Seconds())),
		fmt.Sprint("--client=", connections), fmt.Sprint("--define=clients=", connections), fmt.Sprint("--define=agents=", agents))
	for _, variable := range variables {
		cmd.Args = append(cmd.Args, "--define="+variable)
	}
	cmd.Args = append(cmd.Args, s.dsn)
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
