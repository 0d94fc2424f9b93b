import { ArgsType, Int } from "type-graphql";
import { LIMITS } from "../../note/limits";
import { DEFAULT_PAGE_SIZE } from "../../query/paging";
import { Always, Maybe, Output } from "../fields";

@Output("PageInfo", "Where a page ends.")
export class PageInfo {
  @Always(() => Boolean, "Whether more follow.") hasNextPage!: boolean;
  @Maybe(() => String, "Pass this as `after` to get them.") endCursor?: string;
}

@ArgsType()
export class PageArgs {
  @Maybe(() => Int, `How many: ${DEFAULT_PAGE_SIZE} by default, and at most ${LIMITS.pageSize}.`) first?: number;
  @Maybe(() => String, "The `endCursor` of the page before.") after?: string;
}

@ArgsType()
export class SearchArgs extends PageArgs {
  @Maybe(() => String, "Keeps those that contain this, in any letter case.") search?: string;
}

/** The type of one page of a list. */
export function connectionOf(name: string, node: () => object): new () => object {
  @Output(`${name}Connection`, "One page of a list.")
  class Connection {
    @Always(() => [node()], "The items of this page.") nodes!: unknown[];
    @Always(() => PageInfo, "Where it ends.") pageInfo!: PageInfo;
  }
  return Connection;
}
