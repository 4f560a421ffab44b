package dev.personaunit.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.platform.commons.annotation.Testable;

/**
 * Makes a suite file a test class: one test for each item, and one for each gate. The {@code generate} goal writes
 * such classes; without the plugin, write one yourself.
 */
@Documented
@Testable
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
public @interface SuiteFile {

    /** The file's path from the module's folder. */
    String value();
}
