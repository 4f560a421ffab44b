/** A run's reports and tables. */
@NullMarked
package dev.personaunit.report.internal;

import org.jspecify.annotations.NullMarked;
