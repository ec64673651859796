package shape

import (
	"github.com/amber-graph/amber/internal/base/page"
	"github.com/amber-graph/amber/internal/service/capture"
	"github.com/amber-graph/amber/internal/store/directory"
	"github.com/amber-graph/amber/internal/store/history"
	"github.com/amber-graph/amber/internal/store/transcript"
)

// The connections, named so that gqlgen can bind to them.
type (
	ProfileConnection               = page.Of[*directory.Owner]
	ProfileEdge                     = page.Edge[*directory.Owner]
	WorkspaceConnection             = page.Of[*directory.Workspace]
	WorkspaceEdge                   = page.Edge[*directory.Workspace]
	ChangeConnection                = page.Of[*history.Change]
	ChangeEdge                      = page.Edge[*history.Change]
	ConfigurationRevisionConnection = page.Of[*history.Revision]
	ConfigurationRevisionEdge       = page.Edge[*history.Revision]
	DocumentVersionConnection       = page.Of[*history.Version]
	DocumentVersionEdge             = page.Edge[*history.Version]
	ConversationConnection          = page.Of[*transcript.Conversation]
	ConversationEdge                = page.Edge[*transcript.Conversation]
	TurnConnection                  = page.Of[*transcript.Turn]
	TurnEdge                        = page.Edge[*transcript.Turn]
	ExecutionConnection             = page.Of[*transcript.Execution]
	ExecutionEdge                   = page.Edge[*transcript.Execution]
	ScheduleConnection              = page.Of[*transcript.Schedule]
	ScheduleEdge                    = page.Edge[*transcript.Schedule]
	CaptureConnection               = page.Of[*capture.Capture]
	CaptureEdge                     = page.Edge[*capture.Capture]
	ToolCallConnection              = page.Of[*transcript.ToolCall]
	ToolCallEdge                    = page.Edge[*transcript.ToolCall]
)
