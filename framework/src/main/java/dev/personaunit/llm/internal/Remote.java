package dev.personaunit.llm.internal;

/** Marks a model or assistant that we reach over HTTP: it keeps its own deadline, and replay must not call it. */
public interface Remote {}
