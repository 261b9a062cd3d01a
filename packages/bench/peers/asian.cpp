// QuantLib on the Heston Asian of suites/exotics.ts, with antithetic paths on one thread. Prints one JSON object, whose
// `cost` is the seconds to a standard error of 1 bp of spot, scaled from a shorter run. Time-step bias is not charged.
#include <ql/exercise.hpp>
#include <ql/instruments/asianoption.hpp>
#include <ql/pricingengines/asian/mc_discr_arith_av_price_heston.hpp>
#include <ql/quotes/simplequote.hpp>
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
  std::vector<Date> fixings;
  for (int month = 1; month <= 12; ++month) fixings.push_back(today + 30 * month);
  DiscreteAveragingAsianOption option(Average::Arithmetic, 0.0, 0, fixings, make_shared<PlainVanillaPayoff>(Option::Call, 100),
                                      make_shared<EuropeanExercise>(fixings.back()));
  option.setPricingEngine(
      MakeMCDiscreteArithmeticAPHestonEngine<PseudoRandom>(process).withSteps(48).withSamples(50000).withAntitheticVariate().withSeed(1));
  const auto start = std::chrono::steady_clock::now();
  const double price = option.NPV();
  const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  const double stdError = option.errorEstimate();
  std::printf("{\"price\": %g, \"stdError\": %g, \"cost\": %g}\n", price, stdError, seconds * stdError * stdError / 1e-4);
}
