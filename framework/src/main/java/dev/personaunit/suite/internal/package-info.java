/** A suite's run, its shards and its output folder. */
@NullMarked
package dev.personaunit.suite.internal;

import org.jspecify.annotations.NullMarked;
