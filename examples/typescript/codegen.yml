schema: ../../schema.graphql
documents: src/*.ts
emitLegacyCommonJSImports: false
generates:
  src/generated/:
    preset: client
    presetConfig:
      fragmentMasking: false
    config:
      enumsAsTypes: true
      useTypeImports: true
      strictScalars: true
      scalars:
        JSON: unknown
        Time: string
