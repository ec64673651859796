# An agent that reviews pull requests. With a token of the agent's, or of its steward's and --agent:
#
#   amber apply examples/declaration/agent.yaml --dry-run
#
# The file is the whole declaration: what it leaves out is cleared.
configuration:
  tool_definitions:
    - type: function
      function:
        name: bash
        description: Run a command in the checkout and return what it prints.
        parameters:
          type: object
          properties:
            command: {type: string, description: The command line.}
            timeout_s: {type: integer, minimum: 1, maximum: 600, default: 60}
          required: [command]
    - type: function
      function:
        name: comment
        description: Leave a review comment on one line of the pull request.
        parameters:
          type: object
          properties: # in the order in which the model should think of them
            path: {type: string}
            line: {type: integer}
            body: {type: string}
          required: [path, line, body]

  approval_mode: ask
  approval_rules:
    - {tool: comment, verdict: allow}
    - {tool: bash, path: command, match: git status, verdict: allow}
    - tool: bash
      path: command
      match: "*git push*"
      verdict: deny
      reason: A reviewer does not change the branch.

  compaction_policy: {mode: kernel}

prompt_documents:
  system_prompt:
    file: prompt.md
    role: developer
  summarizer:
    content: |
      Keep each finding with its file and line.
      Drop the output of commands that passed.
