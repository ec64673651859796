// Package scenario has the people, requests and fixtures that the folders of tests/ share, on top of
// a server from ambertest.
//
//   - A Chat is a conversation between the person Ada and her agent Wren, for tests of turns and tools.
//   - An Author is a member who writes versions and reads them back, for tests of history.
//   - An API is REST or GraphQL, for tests that must hold on both.
//
// For example:
//
//	scenario.RunChat(t, func(t *testing.T, chat scenario.Chat) {
//		chat.Declare("", "Be brief.")
//		execution := chat.StartTurn("Hello.")
//		chat.Complete(execution, "Hi.")
//		chat.WantStatus(execution, "COMPLETED")
//	})
//
// A method whose name starts with Try returns whatever the server answers, and one that starts with
// Want is an assertion. The other methods of Chat and Author end the test if the server refuses. Any
// trailing fields are merged into the mutation's input.
package scenario
