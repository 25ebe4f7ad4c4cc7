// Imported before any schema is made: zod would try `new Function`, which the Content-Security-Policy forbids.
import * as z from "zod";

z.config({ jitless: true });
