import { runOnServer } from './server.js';

runOnServer(...process.argv.slice(2)).then((result) => console.log(JSON.stringify(result)));
