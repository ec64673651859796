// Apollo's settings, as docs/clients.md gives them.

import { ApolloClient, ApolloLink, HttpLink, InMemoryCache } from "@apollo/client";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { relayStylePagination } from "@apollo/client/utilities";
import { createClient } from "graphql-ws";

const paging = ["first", "after", "last", "before"];
const list = relayStylePagination((args) => Object.keys(args ?? {}).filter((name) => !paging.includes(name)).sort());
/** @type {(...names: string[]) => import("@apollo/client").TypePolicy} */
const lists = (...names) => ({ fields: Object.fromEntries(names.map((name) => [name, list])) });

/** @satisfies {import("@apollo/client").InMemoryCacheConfig} */
export const settings = {
  possibleTypes: {
    Owner: ["Profile", "Workspace"],
    Document: ["MemoryDocument", "PromptDocument"],
    // Not in the schema: one name for the types that have no id, and are part of their parent.
    Part: ["ApprovalDecision", "CompactionPolicy", "Configuration", "ContextEstimatePayload", "Hook", "LifecycleHooks",
      "ModelSelection", "NamedAgentDefinition", "PresetUse", "PromptPreviewPayload", "ResolvedDeclaration", "Route",
      "ScheduleRule", "ScheduleSettings", "TextDiff", "ToolAssembly", "ToolAssemblyPayload", "Usage"],
  },
  typePolicies: {
    Part: { merge: true },
    CurrentText: { keyFields: /** @type {const} */ (false) },
    Query: lists("changes", "claimedToolCalls", "conversations", "executions", "profiles", "redactions",
      "schedules", "searchDocuments", "toolCalls", "workspaces"),
    Profile: lists("changes", "configurationRevisions"),
    Workspace: lists("changes", "conversations"),
    PromptDocument: lists("versions"),
    MemoryDocument: lists("versions"),
    DocumentVersion: lists("captures"),
    ConfigurationRevision: lists("captures"),
    Conversation: lists("turns"),
    Execution: lists("toolCalls"),
    Preset: lists("revisions"),
    Schedule: lists("runs"),
  },
};

/** @type {(url: string, token: string) => ApolloClient} */
export const createApollo = (url, token) => {
  const headers = { Authorization: `Bearer ${token}` };
  const socket = createClient({ url: url.replace(/^http/, "ws"), connectionParams: headers, retryAttempts: 0 });
  return new ApolloClient({
    cache: new InMemoryCache(settings),
    link: ApolloLink.split(
      ({ operationType }) => operationType === "subscription",
      new GraphQLWsLink(socket),
      new HttpLink({ uri: url, headers }),
    ),
  });
};
