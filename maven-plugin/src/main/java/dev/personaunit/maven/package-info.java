/** The goals. Each only gathers facts from Maven; its logic is in the framework, where it is tested without Maven. */
package dev.personaunit.maven;
