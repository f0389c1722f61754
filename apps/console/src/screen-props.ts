import type { Status } from "@coffer/admin-api/client";
import type { Place } from "./data/router.ts";
import type { Query } from "./data/use-query.ts";

/** What every screen is given. */
export interface ScreenProps {
  readonly status: Query<Status>;
  readonly place: Place;
}
