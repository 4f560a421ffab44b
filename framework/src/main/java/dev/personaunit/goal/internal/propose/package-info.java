/** The goal that drafts preferences for a user's questions. */
@NullMarked
package dev.personaunit.goal.internal.propose;

import org.jspecify.annotations.NullMarked;
