package turns_test

import (
	"testing"

	"github.com/amber-graph/amber/internal/testing/scenario"
)

func TestAReplicaNoticesWhatAnotherDidToAConversation(t *testing.T) {
	scenario.RunToolChat(t, func(_ *testing.T, here scenario.Chat) {
		other := here.App.Replica()
		there := here
		there.Caller, there.Wren = here.Ada.On(other), here.Wren.On(other)

		first := here.StartTurn("One.")
		waiting := there.Submit("Two.")
		here.Complete(first, "1") // it last saw an empty queue
		here.WantInput(waiting, "MATERIALIZED")

		second := here.ReadNode("Input", waiting.Get("id").Str, "execution { id }").Get("execution.id").Str
		there.Complete(second, "2")
		third := here.StartTurn("Three.") // it last saw an open turn

		there.RecordStep(third, "nothing {}")
		here.RecordStep(third, "nothing {}") // it would refuse any number but 1
		there.Complete(third, "3")
		here.WantStatus(third, "COMPLETED")
		here.WantPrompt(third, "user: One.", "assistant: 1", "user: Two.", "assistant: 2", "user: Three.")
	})
}
