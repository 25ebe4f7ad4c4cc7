// Imported before any schema is made. Generating code for each schema on its first use slows a launch, and the server
// compiles the ones that it uses often.
import * as z from "zod";

z.config({ jitless: true });
