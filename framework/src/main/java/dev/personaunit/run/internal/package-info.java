/** The evaluation core: plans, and the scheduling of their items. */
@NullMarked
package dev.personaunit.run.internal;

import org.jspecify.annotations.NullMarked;
