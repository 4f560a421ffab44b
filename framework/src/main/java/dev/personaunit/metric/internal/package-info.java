/** How outcomes become figures. */
@NullMarked
package dev.personaunit.metric.internal;

import org.jspecify.annotations.NullMarked;
