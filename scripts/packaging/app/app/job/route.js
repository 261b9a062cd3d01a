import { runOnServer } from '../../server.js';

export async function POST(request) {
  return Response.json(await runOnServer(...(await request.json())));
}
