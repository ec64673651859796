// Package cli is the amber command: the server, the commands that open its database, and those
// that talk to a running one.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/alecthomas/kong"

	"github.com/amber-graph/amber/internal/store/database"
)

// version is set by the Makefile.
var version = "dev"

// The exit statuses besides 0.
const (
	exitFailure = 1
	exitUsage   = 2
)

// streams is where a command writes: its result to stdout, all else to stderr.
type streams struct{ stdout, stderr io.Writer }

type root struct {
	Version kong.VersionFlag `env:"-" help:"Print the version."`

	Serve  serveCommand   `cmd:"" help:"Serve GraphQL, REST and the Playground."`
	Token  tokenCommand   `cmd:"" help:"Issue a member's token, straight in the database."`
	Backup backupCommand  `cmd:"" help:"Copy a SQLite database, even while it is being served."`
	Verify verifyCommand  `cmd:"" help:"Recompute every digest, and check that history is whole."`
	Client clientCommands `embed:""`
}

type databaseFlag struct {
	Database string `default:"amber.db" placeholder:"DSN" help:"A SQLite file (${default}), or a postgres:// URL."`
}

// connectionString is PostgreSQL's other way to name a database. Taken for a path, it would put the
// data in a new SQLite file, and a password in that file's name.
var connectionString = regexp.MustCompile(`(^|\s)(host|dbname|user|password|service)\s*=`)

// Validate is called by kong, for each command that has the flag.
func (f databaseFlag) Validate() error {
	if f.Database == "" || f.Database == ":memory:" || connectionString.MatchString(f.Database) {
		return errors.New("--database takes the path of a SQLite file, or a URL such as postgres://user@host/name")
	}
	return nil
}

// use runs work on a database that a server has already set up.
func (f databaseFlag) use(ctx context.Context, work func(*database.Session) error) error {
	db, err := database.Open(ctx, database.Options{DSN: f.Database, MustExist: true})
	if err != nil {
		return err
	}
	session, err := db.Session(ctx)
	if err == nil {
		err = work(session)
	}
	return errors.Join(err, db.Close())
}

// Run carries out the command in args, which leave out the program's name, and returns its exit
// status. A server shuts down gracefully when ctx ends.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	answered := false // by --help or --version, after which kong parses on
	parser := kong.Must(&root{},
		kong.Name("amber"),
		kong.Description("The system of record for what an AI agent is configured to be, and for what each of its turns ran with."),
		kong.DefaultEnvars("AMBER"),
		kong.Vars{"version": "amber " + version, "connections": strconv.Itoa(database.DefaultConnections)},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Writers(stdout, stderr),
		kong.Exit(func(int) { answered = true }),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(streams{stdout, stderr}),
	)
	if len(args) == 0 {
		args = []string{"--help"}
	}
	if i := slices.IndexFunc(args, func(arg string) bool { return !utf8.ValidString(arg) }); i >= 0 { // kong would replace the bytes
		fmt.Fprintf(stderr, "amber: argument %d is not valid UTF-8; set the terminal to that encoding\n", i+1)
		return exitUsage
	}
	command, err := parser.Parse(args)
	if answered {
		return 0
	}
	if err == nil {
		err = command.Run()
	}
	if err == nil {
		return 0
	}
	fmt.Fprintln(stderr, "amber:", err)
	if _, misused := errors.AsType[*kong.ParseError](err); misused {
		fmt.Fprintln(stderr, "Run 'amber --help' for the commands, or add --help to one for its flags.")
		return exitUsage
	}
	return exitFailure
}
