// QuantLib's particle method for suites/leverage.ts, on one thread: Heston's leverage for a flat local vol over two years,
// with 65,536 Sobol paths and 366 steps. Prints one JSON object.
#include <ql/models/equity/hestonslvmcmodel.hpp>
#include <ql/models/marketmodels/browniangenerators/sobolbrowniangenerator.hpp>
#include <ql/quotes/simplequote.hpp>
#include <ql/termstructures/volatility/equityfx/localconstantvol.hpp>
#include <ql/termstructures/yield/flatforward.hpp>
#include <ql/time/daycounters/actual365fixed.hpp>

#include <chrono>
#include <cstdio>

using namespace QuantLib;
using ext::make_shared;

int main() {
  const Date today(4, January, 2027);
  Settings::instance().evaluationDate() = today;
  Handle<YieldTermStructure> curve(make_shared<FlatForward>(today, 0.0, Actual365Fixed()));
  auto process = make_shared<HestonProcess>(curve, curve, Handle<Quote>(make_shared<SimpleQuote>(100)), 0.04, 2.0, 0.05, 0.6, -0.7);
  Handle<LocalVolTermStructure> localVol(make_shared<LocalConstantVol>(today, 0.2, Actual365Fixed()));
  auto generators = make_shared<SobolBrownianGeneratorFactory>(SobolBrownianGenerator::Diagonal, 1, SobolRsg::JoeKuoD7);
  HestonSLVMCModel model(localVol, Handle<HestonModel>(make_shared<HestonModel>(process)), generators, today + 730, 183, 201, 65536);
  const auto start = std::chrono::steady_clock::now();
  model.leverageFunction();
  std::printf("{\"seconds\": %g}\n", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
}
