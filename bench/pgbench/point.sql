-- The rows of a point read, from the peer's tables.
\set agent random(0, :agents - 1)
SELECT p.handle, p.display_name, d.slot, v.version, v.role, v.bytesize, v.written_at, v.content
  FROM profiles p JOIN documents d ON d.profile_id = p.id JOIN versions v ON (v.document_id, v.version) = (d.id, d.latest)
  WHERE p.id = :agent;
