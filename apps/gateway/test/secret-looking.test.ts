import { expect, test } from "vitest";
import { secretLooking } from "../src/config/secrets.ts";

test.each([
  "PARTITION_KEY=customer_id",
  "SORT_KEY=order-created-at-2024",
  "JOIN_KEY=customerId",
  "LOOKUP_KEY=orders.customer_id",
  "EOS_TOKEN=<|endoftext|>",
  "PROXY_AUTH=client_credentials",
  "STRIPE_PUBLISHABLE_KEY=pk_test_4eZ9Qw1Xn6Ty4Hr9Lm2Pc7",
  "GOOGLE_APPLICATION_CREDENTIALS=keys/service-account.json",
  "OPENAI_API_KEY=your_api_key_here",
  "OPENAI_API_KEY=not-needed",
])("%s is no secret", (line) => {
  expect(secretLooking(Object.fromEntries([line.split("=")]))).toEqual([]);
});

test.each([
  "DB_PASSWORD=customer_id",
  "LITELLM_MASTER_KEY=blue_heron",
  "DEPLOY_KEY=qwhzkvmbnrtplxsdfgjc",
  "DEPLOY_KEY=correct-horse-battery",
  "APP_KEY=very_secret",
  "GITHUB_TOKEN=ghp_Zk3Vb8Qw1Xn6",
  "PAGER_ROUTING_KEY=9f8e7d6c5b4a39281706f5e4d3c2b1a0",
])("%s is a secret", (line) => {
  const [name, value] = line.split("=");
  expect(secretLooking({ [name]: value })).toEqual([value]);
});
