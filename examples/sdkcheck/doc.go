// Package sdkcheck tests Amber against OpenAI's and Anthropic's own Go SDKs: its request bodies
// against their parameter types, and its reading of responses against their accumulators. It is in
// this module so that the server does not depend on them.
package sdkcheck
