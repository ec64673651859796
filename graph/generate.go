// Package graph holds the GraphQL schema, one file a topic.
package graph

//go:generate go run ./codegen
