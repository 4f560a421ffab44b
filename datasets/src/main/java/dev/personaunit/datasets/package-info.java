/** Questions, personas and labelled claims: the starter sets, and loaders for your own files. */
@NullMarked
package dev.personaunit.datasets;

import org.jspecify.annotations.NullMarked;
