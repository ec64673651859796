-- What a team would put behind PostGraphile in Amber's place. The comments on constraints give the
-- relations Amber's names, so that neither side pays for aliases.

CREATE TABLE profiles (
  id integer PRIMARY KEY,
  handle text COLLATE "C" NOT NULL UNIQUE,
  display_name text NOT NULL,
  kind text NOT NULL
);
CREATE INDEX ON profiles (kind, handle);

CREATE TABLE documents (
  id integer PRIMARY KEY,
  profile_id integer NOT NULL REFERENCES profiles,
  slot text NOT NULL,
  latest integer NOT NULL,
  UNIQUE (profile_id, slot)
);

CREATE TABLE versions (
  document_id integer NOT NULL REFERENCES documents,
  version integer NOT NULL,
  role text NOT NULL,
  bytesize integer NOT NULL,
  written_at timestamptz NOT NULL DEFAULT now(),
  author_id integer NOT NULL REFERENCES profiles,
  content text NOT NULL,
  -- A page of history is read from this index alone.
  PRIMARY KEY (document_id, version) INCLUDE (role, bytesize, written_at, author_id)
);

CREATE TABLE configurations (
  id integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
  profile_id integer NOT NULL REFERENCES profiles,
  written_at timestamptz NOT NULL DEFAULT now(),
  tools text COMPRESSION lz4 NOT NULL
);
CREATE INDEX ON configurations (profile_id, id);

ALTER TABLE documents ADD CONSTRAINT current_version FOREIGN KEY (id, latest) REFERENCES versions
  DEFERRABLE INITIALLY DEFERRED;

COMMENT ON CONSTRAINT current_version ON documents IS E'@fieldName current';
COMMENT ON CONSTRAINT documents_profile_id_fkey ON documents IS E'@foreignSimpleFieldName promptDocuments';
COMMENT ON CONSTRAINT versions_document_id_fkey ON versions IS E'@foreignSimpleFieldName versions';
COMMENT ON CONSTRAINT versions_author_id_fkey ON versions IS E'@fieldName author';

-- Simple collections have no cursors, and an offset would be new SQL to prepare for each page.
CREATE FUNCTION agents_after(handle text) RETURNS SETOF profiles STABLE LANGUAGE sql AS $$
  SELECT * FROM profiles p WHERE kind = 'AGENT' AND p.handle > $1 ORDER BY p.handle
$$;

CREATE FUNCTION put_prompt(profile integer, content text) RETURNS versions LANGUAGE plpgsql AS $$
DECLARE
  document documents;
  written versions;
BEGIN
  UPDATE documents SET latest = latest + 1 WHERE profile_id = profile AND slot = 'SYSTEM_PROMPT'
    RETURNING * INTO document;
  INSERT INTO versions (document_id, version, role, bytesize, author_id, content)
    VALUES (document.id, document.latest, 'SYSTEM', octet_length($2), profile, $2) RETURNING * INTO written;
  RETURN written;
END
$$;

CREATE FUNCTION declare_agent(profile integer, tools text, content text) RETURNS versions LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO configurations (profile_id, tools) VALUES (profile, $2);
  RETURN put_prompt(profile, content);
END
$$;
