// What a console would ask. Only relay-compiler reads this file: the tests import what it generates.

import { graphql } from "relay-runtime";

graphql`
  fragment Timeline_change on Change {
    sequence
    message
    committedAt
    author { handle }
  }
`;

graphql`
  fragment Timeline_owner on Owner
  @argumentDefinitions(first: { type: "Int", defaultValue: 2 }, after: { type: "String" })
  @refetchable(queryName: "TimelineOlderQuery") {
    changes(first: $first, after: $after) @connection(key: "Timeline_changes") {
      edges { node { ...Timeline_change } }
    }
  }
`;

graphql`
  mutation TimelineWriteMutation($input: PutPromptDocumentInput!, $timelines: [ID!]!) {
    putPromptDocument(input: $input) {
      changeEdge @prependEdge(connections: $timelines) { cursor node { ...Timeline_change } }
      change { owner { sequence } written { document { current { content } } } }
      userErrors { code message }
    }
  }
`;

graphql`
  subscription TimelineChangedSubscription($after: String, $feeds: [ID!]!) {
    changed(after: $after) @prependNode(connections: $feeds, edgeTypeName: "ChangeEdge") {
      cursor
      redacted { id }
      ...Timeline_change
    }
  }
`;

graphql`
  query TimelineQuery {
    viewer {
      sequence
      promptDocument(slot: SYSTEM_PROMPT) { current { content } }
      ...Timeline_owner
    }
  }
`;

graphql`
  query TimelineFeedQuery {
    changes(first: 1) @connection(key: "TimelineFeed_changes") {
      edges { cursor node { ...Timeline_change } }
    }
  }
`;

graphql`
  query TimelineDeferredQuery($defer: Boolean!) {
    viewer { ...Timeline_owner @defer(if: $defer) }
  }
`;

graphql`
  mutation TimelineFindMutation($text: String!) {
    redactText(input: { text: $text, dryRun: true }) { current { id description } }
  }
`;
