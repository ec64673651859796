package cli

// clientCommands are the commands that talk to a running server.
type clientCommands struct{}
