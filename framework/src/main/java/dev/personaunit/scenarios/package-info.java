/** Memory scenarios: does the assistant keep, update, forget and withhold what it was told? */
@NullMarked
package dev.personaunit.scenarios;

import org.jspecify.annotations.NullMarked;
